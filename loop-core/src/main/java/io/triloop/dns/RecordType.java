package io.triloop.dns;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.InetAddress;
import java.util.List;
import java.util.function.Function;
import org.xbill.DNS.AAAARecord;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.MXRecord;
import org.xbill.DNS.Name;
import org.xbill.DNS.SRVRecord;
import org.xbill.DNS.TXTRecord;
import org.xbill.DNS.Type;

/** A kind of DNS record, and the value {@code T} that each such record gives. */
public final class RecordType<T> {
  /** IPv4 addresses. */
  public static final RecordType<InetAddress> A =
      of("A", Type.A, ARecord.class, found -> found.getAddress());

  /** IPv6 addresses. */
  public static final RecordType<InetAddress> AAAA =
      of("AAAA", Type.AAAA, AAAARecord.class, found -> found.getAddress());

  /** The name that an alias stands for. */
  public static final RecordType<String> CNAME =
      of("CNAME", Type.CNAME, CNAMERecord.class, found -> text(found.getTarget()));

  /** Mail servers. */
  public static final RecordType<Mx> MX =
      of(
          "MX",
          Type.MX,
          MXRecord.class,
          found -> new Mx(found.getPriority(), text(found.getTarget())));

  /** Texts. Each record is a list of strings, which most uses join. */
  public static final RecordType<List<String>> TXT =
      of(
          "TXT",
          Type.TXT,
          TXTRecord.class,
          found ->
              found.getStringsAsByteArrays().stream()
                  .map(part -> new String(part, UTF_8))
                  .toList());

  /** Services. */
  public static final RecordType<Srv> SRV =
      of(
          "SRV",
          Type.SRV,
          SRVRecord.class,
          found ->
              new Srv(
                  found.getPriority(),
                  found.getWeight(),
                  found.getPort(),
                  text(found.getTarget())));

  /** A mail server. A lower priority is preferred. */
  public record Mx(int priority, String exchange) {}

  /** Where a service runs. A lower priority is preferred, and weights share the load within one. */
  public record Srv(int priority, int weight, int port, String name) {}

  private final String name;
  final int code;
  final Class<?> wireClass;
  final Function<Object, T> value;

  private RecordType(String name, int code, Class<?> wireClass, Function<Object, T> value) {
    this.name = name;
    this.code = code;
    this.wireClass = wireClass;
    this.value = value;
  }

  private static <W, T> RecordType<T> of(
      String name, int code, Class<W> wireClass, Function<W, T> value) {
    return new RecordType<>(name, code, wireClass, found -> value.apply(wireClass.cast(found)));
  }

  private static String text(Name name) {
    return name.toString(true);
  }

  @Override
  public String toString() {
    return name;
  }
}
