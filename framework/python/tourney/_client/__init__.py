"""What a script or a notebook calls: the commands, their results and their figures."""
