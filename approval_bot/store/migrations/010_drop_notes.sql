-- Migrations 006, 007 and 009 have moved all that it held to typed tables.
DROP TABLE notes;
