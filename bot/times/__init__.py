"""Discord's clock, and times, days and zones as people type them."""
