"""Playing on two devices: invitations, play by link, and club rooms."""
