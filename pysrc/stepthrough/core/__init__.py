"""What every demo is made of: a scene, its recorded steps, and inputs."""
