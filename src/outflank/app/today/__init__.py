"""What there is to do today, and where the page opens."""
