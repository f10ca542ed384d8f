"""The Redis store: any number of processes, on one Redis, Sentinel or Cluster."""
