package twinboard.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** One run of the program: its streams, its threads, and how it ends. */
final class Attempt {
    private static final int FINISHED = 0;
    private static final int CRASHED = 1;
    private static final int SPENT = 2;
    private static final int UNSURE = 4;
    private static final int MAX_OUTPUT = 1 << 16;

    /** Unwinds a thread that asked the JVM to exit. */
    private static final class Exited extends Error {
        private static final long serialVersionUID = 1L;

        Exited() {
            super(null, null, false, false);
        }
    }

    private static final ThreadGroup THREADS = new ThreadGroup("program") {
        @Override
        public void uncaughtException(Thread thread, Throwable problem) {
            // As in a JVM of its own, only the main thread's exception changes the exit code.
        }
    };

    static volatile Attempt current;

    final List<Thread> shutdownHooks = new CopyOnWriteArrayList<>();
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private volatile int status = FINISHED;
    /** Once set, nothing more is printed, even if the program catches {@link Exited}. */
    private volatile boolean exited;

    byte[] run(ClassLoader loader, String mainClass, InputStream input) throws InterruptedException {
        current = this;
        System.setIn(new BufferedInputStream(input));
        // Buffered as the real stream is, so that what a program never flushes stays unprinted.
        System.setOut(new PrintStream(new BufferedOutputStream(new Sink(true)), true));
        System.setErr(new PrintStream(new Sink(false)));
        Thread main = new Thread(THREADS, () -> callMain(loader, mainClass), "main");
        main.setContextClassLoader(loader);
        main.start();
        for (Thread waitedFor = main; waitedFor != null && !exited; waitedFor = liveThread(false)) {
            waitedFor.join(5);
        }
        runShutdownHooks();
        exited = true;
        Thread unwinding = liveThread(true);
        for (int patience = 4; unwinding != null && patience > 0; patience--) {
            unwinding.join(25);
            unwinding = liveThread(true);
        }
        byte[] output = printed.toByteArray();
        byte[] reply = new byte[output.length + 1];
        reply[0] = (byte) (status | (unwinding == null ? 0 : SPENT));
        System.arraycopy(output, 0, reply, 1, output.length);
        return reply;
    }

    /** Stands in for the end of the JVM. It never returns. */
    void exit(int code, boolean runsHooks) {
        if (runsHooks && !exited) {
            runShutdownHooks();
        }
        end(code == 0 ? FINISHED : CRASHED);
        shutdownHooks.clear();
        throw new Exited();
    }

    private synchronized void end(int outcome) {
        if (!exited) {
            status = outcome;
            exited = true;
        }
    }

    private void callMain(ClassLoader loader, String mainClass) {
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            // A stand-in that lacks a method is the launcher's failing, not the program's.
            Throwable cause = thrown.getCause();
            end(cause instanceof LinkageError || cause instanceof VirtualMachineError ? UNSURE | SPENT : CRASHED);
        } catch (ReflectiveOperationException | LinkageError unusual) {
            end(UNSURE | SPENT);
        }
    }

    private void runShutdownHooks() {
        for (Thread hook : shutdownHooks) {
            if (shutdownHooks.remove(hook)) {
                hook.start();
                try {
                    hook.join();
                } catch (InterruptedException interrupted) {
                    end(UNSURE | SPENT);
                }
            }
        }
    }

    private static Thread liveThread(boolean daemonsToo) {
        Thread[] threads = new Thread[THREADS.activeCount() + 8];
        int count = THREADS.enumerate(threads);
        for (int index = 0; index < count; index++) {
            if (threads[index].isAlive() && (daemonsToo || !threads[index].isDaemon())) {
                return threads[index];
            }
        }
        return null;
    }

    private final class Sink extends OutputStream {
        private final boolean keeps;

        Sink(boolean keeps) {
            this.keeps = keeps;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (keeps && printed.size() + length > MAX_OUTPUT) {
                end(UNSURE | SPENT);
            }
            if (keeps && !exited) {
                printed.write(bytes, start, length);
            }
        }
    }
}
