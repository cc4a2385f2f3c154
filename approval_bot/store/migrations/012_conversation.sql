-- The approver wrote it, and no agent proposed it.
ALTER TABLE proposals ADD COLUMN by_approver INTEGER NOT NULL DEFAULT 0;
