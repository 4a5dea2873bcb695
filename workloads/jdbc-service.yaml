# A service on a blocking library, such as a JDBC driver.
#
#   ./triloop compare --workload workloads/jdbc-service.yaml
#
# Its blocking calls keep 13 threads busy, more than the event loop's pool of 4 and Reactor's of 10.
# So both also run with a pool sized to the load, as they would be deployed.

rate: 1500/s
p99: 60ms
cores: 1
heap: 256MiB

requests:
  - name: read order
    weight: 85%            # weights are relative, so percentages work too
    steps:
      - blocking: 6ms      # holds a thread: a pool's on loop and reactor, a virtual one on vthread
      - cpu: 60us          # mapping rows to JSON
      - response: 2KiB

  - name: place order
    weight: 15%
    steps:
      - cpu: 100us
      - blocking: 8ms
      - blocking: 15ms
      - wait: 5ms          # a pause that holds no thread, such as an asynchronous publish
      - response: 300B
