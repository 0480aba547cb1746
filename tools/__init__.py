"""What builds Outflank. The wheel does not hold it."""
