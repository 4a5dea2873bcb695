package io.triloop.dns;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.RawBytes;
import io.triloop.spi.Errors;
import java.io.IOException;
import java.net.IDN;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.CNAMERecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Header;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.Opcode;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Record;
import org.xbill.DNS.Section;
import org.xbill.DNS.TextParseException;

/** One question in wire format, and the judge of replies to it. It does no I/O. */
final class Question<T> {
  private final String text;
  private final RecordType<T> type;
  private final Record asked;

  Question(String name, RecordType<T> type) {
    text = name;
    this.type = type;
    try {
      asked =
          Record.newRecord(Name.fromString(IDN.toASCII(name) + dotFor(name)), type.code, DClass.IN);
    } catch (TextParseException | IllegalArgumentException e) {
      throw failure("EBADNAME", "not a domain name");
    }
  }

  private static String dotFor(String name) {
    return name.isEmpty() || name.endsWith(".") ? "" : ".";
  }

  Bytes encode(int id) {
    Message query = new Message(id);
    query.getHeader().setFlag(Flags.RD);
    query.addRecord(asked, Section.QUESTION);
    return RawBytes.wrap(query.toWire());
  }

  /** Returns the message in {@code data} if it is a reply to this question, and otherwise null. */
  @Nullable Message replyIn(Bytes data, int id) {
    Message reply;
    try {
      reply = new Message(data.toByteArray());
    } catch (IOException | RuntimeException malformed) {
      return null;
    }
    Header header = reply.getHeader();
    boolean answers =
        header.getID() == id && header.getFlag(Flags.QR) && header.getOpcode() == Opcode.QUERY;
    // A server that refuses a question need not repeat it.
    boolean bareRefusal = reply.getQuestion() == null && !isVerdict(reply.getRcode());
    return answers && (asked.equals(reply.getQuestion()) || bareRefusal) ? reply : null;
  }

  private static boolean isVerdict(int rcode) {
    return rcode == Rcode.NOERROR || rcode == Rcode.NXDOMAIN;
  }

  /** Tells whether {@code error} is a server's final word, so that asking again is no use. */
  static boolean isVerdict(Throwable error) {
    return AsyncException.hasCode(error, "ENOTFOUND") || AsyncException.hasCode(error, "ENODATA");
  }

  /** Returns what {@code reply} says about the name asked for, and ignores all else in it. */
  List<T> answers(Message reply) {
    switch (reply.getRcode()) {
      case Rcode.NOERROR -> {}
      case Rcode.NXDOMAIN -> throw failure("ENOTFOUND", "no such domain");
      case Rcode.SERVFAIL -> throw failure("ESERVFAIL", "the server failed");
      case Rcode.REFUSED -> throw failure("EREFUSED", "the server refused");
      case Rcode.FORMERR -> throw failure("EFORMERR", "the server could not read the query");
      case Rcode.NOTIMP -> throw failure("ENOTIMP", "the server does not take such queries");
      default -> throw failure("EBADRESP", "the server said " + Rcode.string(reply.getRcode()));
    }
    List<Record> records =
        reply.getSection(Section.ANSWER).stream()
            .filter(found -> found.getDClass() == DClass.IN)
            .toList();
    Name owner = type == RecordType.CNAME ? asked.getName() : followAliases(records);
    List<T> values =
        records.stream()
            .filter(found -> type.wireClass.isInstance(found) && found.getName().equals(owner))
            .map(type.value)
            .toList();
    if (values.isEmpty()) {
      throw failure("ENODATA", "the domain has no such record");
    }
    return values;
  }

  private Name followAliases(List<Record> records) {
    Map<Name, Name> aliases = new HashMap<>();
    for (Record found : records) {
      if (found instanceof CNAMERecord alias) {
        aliases.put(alias.getName(), alias.getTarget());
      }
    }
    Name name = asked.getName();
    // Each alias is used once, so a loop ends.
    for (Name target; (target = aliases.remove(name)) != null; ) {
      name = target;
    }
    return name;
  }

  AsyncException failure(String code, String why) {
    return new AsyncException(code, why + ", resolve " + type + " " + Errors.name(text));
  }
}
