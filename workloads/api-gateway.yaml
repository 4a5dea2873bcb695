# A gateway that does little itself, and waits for other services.
#
#   ./triloop compare --workload workloads/api-gateway.yaml
#
# docs/workloads.md describes every key and step.

rate: 2000/s   # the load to sustain
p99: 80ms      # the latency that 99% of all requests must meet
cores: 1       # CPUs for the server; the load generator needs one more
heap: 256MiB

requests:
  - name: product page
    weight: 70
    steps:
      - cpu: 40us          # checking a token, on the handler's own thread
      - parallel:          # these start together, and the request goes on when all have ended
          - backend: 15ms  # an HTTP call to another process, which answers after 15 ms
          - backend: 25ms
          - sequence:      # one branch of two calls
              - backend: 5ms
              - backend: 10ms
      - response: 8KiB     # the size of the body; always the last step

  - name: health check
    weight: 5
    steps:
      - response: 20B

  - name: add to basket
    weight: 25
    steps:
      - backend: 10ms      # steps run one after another
      - backend: 20ms
      - response: 1KiB
