-- Genes and Targets follow from this seed. A dynasty that is already under way has none.
ALTER TABLE games ADD COLUMN gene_seed TEXT NOT NULL DEFAULT '';
-- The name that the seed gave a Bacterium. It is NULL if somebody chose the name.
ALTER TABLE bacteria ADD COLUMN genes TEXT;
