# Mostly files, with a rare request that needs a lot of CPU.
#
#   ./triloop compare --workload workloads/media-server.yaml
#
# Change "compute" to "cpu" to see what resizing on the handler's own thread does to the others.

rate: 1500/s
p99: 50ms
cores: 1
heap: 512MiB
connections: 400           # clients held open; left out, there are enough for ten times the rate

requests:
  - name: thumbnail
    weight: 90
    steps:
      - file: 16KiB        # reads a whole file of this size
      - response: 16KiB

  - name: full image
    weight: 8
    steps:
      - file: 256KiB
      - response: 256KiB

  - name: resize
    weight: 2
    steps:
      - file: 256KiB
      - compute: 8ms       # CPU work handed to the runtime's threads for it
      - response: 16KiB
