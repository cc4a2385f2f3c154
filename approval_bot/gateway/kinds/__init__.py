"""What each kind of proposal means: how it is checked, shown, applied and undone."""
