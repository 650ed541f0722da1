"""What moves the controls: the assists and the robots. They read frames, and touch nothing else."""
