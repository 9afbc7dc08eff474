package twinboard.warm;

/** What the program gets in place of {@code Runtime} and {@code System.exit}. */
public final class CaseRuntime {
    private static final CaseRuntime INSTANCE = new CaseRuntime();

    private CaseRuntime() {}

    /** Holds the static {@code exit}, which cannot share a class with the other one. */
    public static final class System {
        private System() {}

        public static void exit(int code) {
            Attempt.current.exit(code, true);
        }
    }

    public static CaseRuntime getRuntime() {
        return INSTANCE;
    }

    public void exit(int code) {
        Attempt.current.exit(code, true);
    }

    public void halt(int code) {
        Attempt.current.exit(code, false);
    }

    public void addShutdownHook(Thread hook) {
        Attempt.current.shutdownHooks.add(hook);
    }

    public long totalMemory() {
        return Runtime.getRuntime().totalMemory();
    }

    public long freeMemory() {
        return Runtime.getRuntime().freeMemory();
    }
}
