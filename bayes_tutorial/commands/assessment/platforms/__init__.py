"""What each learning platform exports and takes back, in a module for each."""
