"""All SQL. SQLite is the truth; files such as genes.json are views of it."""
