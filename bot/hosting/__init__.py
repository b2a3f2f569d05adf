"""What the operator meets: getting in, the doctor, health, logs and the demo."""
