"""The drift school: five lessons, their pass marks, and the robot showing how."""
