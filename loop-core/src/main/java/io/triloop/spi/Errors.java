package io.triloop.spi;

import static java.util.Map.entry;

import io.triloop.AsyncException;
import io.triloop.spi.tls.TlsErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import javax.net.ssl.SSLException;

/** Gives the JDK's and Netty's failures Node's codes. */
public final class Errors {
  /** Where every runtime logs. */
  public static final System.Logger LOG = System.getLogger("io.triloop");

  private static final String RUNTIME_CLOSED = "ERR_RUNTIME_CLOSED";

  // Java has no errno, only the C library's text for it.
  private static final List<Map.Entry<String, String>> CODES_BY_TEXT =
      List.of(
          entry("no such file or directory", "ENOENT"),
          entry("permission denied", "EACCES"),
          entry("operation not permitted", "EPERM"),
          entry("file exists", "EEXIST"),
          entry("not a directory", "ENOTDIR"),
          entry("is a directory", "EISDIR"),
          entry("directory not empty", "ENOTEMPTY"),
          entry("too many open files", "EMFILE"),
          entry("no space left on device", "ENOSPC"),
          entry("read-only file system", "EROFS"),
          entry("file name too long", "ENAMETOOLONG"),
          entry("too many levels of symbolic links", "ELOOP"),
          entry("cross-device link", "EXDEV"),
          entry("bad file descriptor", "EBADF"),
          entry("invalid argument", "EINVAL"),
          entry("connection refused", "ECONNREFUSED"),
          entry("connection reset", "ECONNRESET"),
          entry("broken pipe", "EPIPE"),
          entry("not connected", "ENOTCONN"),
          entry("address already in use", "EADDRINUSE"),
          entry("assign requested address", "EADDRNOTAVAIL"),
          entry("network is unreachable", "ENETUNREACH"),
          entry("no route to host", "EHOSTUNREACH"),
          entry("message too long", "EMSGSIZE"),
          entry("timed out", "ETIMEDOUT"));

  private Errors() {}

  /**
   * Turns an I/O failure into {@code "ENOENT: no such file or directory, open 'target'"}. Any other
   * failure, such as a bug or an abort's reason, is returned as it is.
   */
  public static Throwable translate(Throwable failure, String action, Object target) {
    Throwable cause = failure instanceof UncheckedIOException e ? e.getCause() : failure;
    return cause instanceof IOException io ? translate(io, action, target) : failure;
  }

  /** Turns an I/O failure into {@code "ENOENT: no such file or directory, open 'target'"}. */
  public static AsyncException translate(IOException failure, String action, Object target) {
    if (failure instanceof SSLException tls) {
      return TlsErrors.translate(tls, action, target);
    }
    String text = textOf(failure);
    String code =
        switch (failure) {
          case UnknownHostException e -> "ENOTFOUND";
          case ClosedChannelException e -> "EBADF";
          default -> "EIO";
        };
    String lowerCase = text.toLowerCase(Locale.ROOT);
    for (Map.Entry<String, String> known : CODES_BY_TEXT) {
      if (lowerCase.contains(known.getKey())) {
        code = known.getValue();
        text = known.getKey();
        break;
      }
    }
    return new AsyncException(code, text + ", " + action + " " + name(target), failure);
  }

  private static String textOf(IOException failure) {
    return switch (failure) {
      case NoSuchFileException e -> "no such file or directory";
      case AccessDeniedException e -> "permission denied";
      case FileAlreadyExistsException e -> "file exists";
      case NotDirectoryException e -> "not a directory";
      case DirectoryNotEmptyException e -> "directory not empty";
      case SocketTimeoutException e -> "timed out";
      case UnknownHostException e -> "no such host";
      case ClosedChannelException e -> "already closed";
      // The reason alone: the whole message has the path, which could spell any of the texts.
      case FileSystemException e -> Objects.requireNonNullElse(e.getReason(), "I/O error");
      default -> Objects.requireNonNullElse(failure.getMessage(), "I/O error");
    };
  }

  /** Writes an address as {@code host:port}, and anything else, such as a path, in quotes. */
  public static String name(Object target) {
    if (target instanceof InetSocketAddress address) {
      String host = address.getHostString();
      boolean bracketed = address.getAddress() instanceof Inet6Address && host.contains(":");
      return (bracketed ? "[" + host + "]" : host) + ":" + address.getPort();
    }
    return "'" + target + "'";
  }

  /** Returns the failure of an operation on a stream that was closed. */
  public static AsyncException destroyed(String what) {
    return new AsyncException("ERR_STREAM_DESTROYED", what + " was closed");
  }

  /** Returns the failure of an operation that the runtime's close cut short. */
  public static AsyncException runtimeClosed() {
    return new AsyncException(RUNTIME_CLOSED, "the runtime was closed");
  }

  /** Tells whether {@code error} came from {@link #runtimeClosed}. */
  public static boolean isRuntimeClosed(Throwable error) {
    return AsyncException.hasCode(error, RUNTIME_CLOSED);
  }

  /** Returns {@code error} fit to throw from blocking code; an {@link Error} is thrown here. */
  public static RuntimeException unchecked(Throwable error) {
    return switch (error) {
      case RuntimeException unchecked -> unchecked;
      case Error fatal -> throw fatal;
      default -> new CompletionException(error);
    };
  }

  /** Closes something whose failure to close nobody could act on. */
  public static void closeQuietly(AutoCloseable resource) {
    try {
      resource.close();
    } catch (Exception e) {
      LOG.log(System.Logger.Level.DEBUG, "Closing failed", e);
    }
  }
}
