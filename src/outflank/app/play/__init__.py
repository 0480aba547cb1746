"""Playing on this device, against the computer or a friend."""
