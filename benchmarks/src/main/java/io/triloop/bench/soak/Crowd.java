package io.triloop.bench.soak;

import io.triloop.bench.soak.Ports.Port;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The clients of a soak, each making one {@link Visit} after another. */
final class Crowd {
  private static final int CLIENTS = 24;

  /** Keeps the closed connections, which hold their ports for a minute, within what there are. */
  private static final Duration BETWEEN_VISITS = Duration.ofMillis(40);

  /** Past this many, more would tell nothing new, and the clients stop. */
  private static final int MOST_FAULTS = 10;

  private record Plan(Visit visit, Port port) {}

  private final Ports ports;
  private final SplittableRandom seeds;
  private final List<Plan> plans = new ArrayList<>();
  private final Map<String, Long> visits = new ConcurrentHashMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();

  Crowd(Ports ports, long seed) {
    this.ports = ports;
    seeds = new SplittableRandom(seed);
    for (Visit visit : Visit.values()) {
      ports.speaking(visit.protocols()).forEach(port -> plans.add(new Plan(visit, port)));
    }
  }

  /** Makes each kind of visit to each port once, which loads classes and starts pools. */
  void makeEveryVisit() throws InterruptedException {
    Queue<Plan> left = new ConcurrentLinkedQueue<>(plans);
    onEveryClient(
        random -> {
          for (Plan plan; (plan = left.poll()) != null; ) {
            make(plan, random);
          }
        });
  }

  void visitFor(Duration duration) throws InterruptedException {
    long end = System.nanoTime() + duration.toNanos();
    onEveryClient(
        random -> {
          while (System.nanoTime() - end < 0 && faults.size() < MOST_FAULTS) {
            Plan plan = plans.get(random.nextInt(plans.size()));
            if (random.nextInt(plan.visit.rarity()) == 0) {
              make(plan, random);
              LockSupport.parkNanos(BETWEEN_VISITS.toNanos());
            }
          }
        });
  }

  private void onEveryClient(Consumer<SplittableRandom> work) throws InterruptedException {
    List<Thread> clients = new ArrayList<>();
    for (int i = 0; i < CLIENTS; i++) {
      SplittableRandom random = seeds.split();
      clients.add(Thread.ofPlatform().daemon().start(() -> work.accept(random)));
    }
    for (Thread client : clients) {
      client.join();
    }
  }

  private void make(Plan plan, SplittableRandom random) {
    try (Client client = new Client(ports, plan.port)) {
      plan.visit.make(client, random);
    } catch (IOException | RuntimeException e) {
      faults.add(plan.visit.label() + " on " + plan.port.name() + ": " + e);
    }
    visits.merge(plan.visit.label(), 1L, Long::sum);
  }

  Map<String, Long> visits() {
    return new TreeMap<>(visits);
  }

  List<String> faults() {
    return faults.stream().limit(MOST_FAULTS).toList();
  }
}
