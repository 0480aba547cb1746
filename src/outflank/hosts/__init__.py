"""The programs that carry Outflank: they parse, call and print."""
