-- The edition of the catalogue by which failures were grouped. With another, they are regrouped.
ALTER TABLE home ADD COLUMN catalogue_edition TEXT NOT NULL DEFAULT '';
