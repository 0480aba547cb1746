"""The explorer, repertoires and their drills."""
