package twinboard.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Paths;

/** Runs one Java program on many inputs in one JVM. The messages are described in mod.rs. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) throws InterruptedException {
        DataInputStream requests =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        try {
            while (true) {
                byte[] request = new byte[requests.readInt()];
                requests.readFully(request);
                CaseLoader loader = new CaseLoader(Paths.get(new String(request, "UTF-8")));
                byte[] reply;
                try (FileInputStream input = new FileInputStream("twinboard-input.txt")) {
                    reply = new Attempt().run(loader, arguments[0], input);
                }
                replies.writeInt(reply.length);
                replies.write(reply);
                replies.flush();
            }
        } catch (IOException noMoreRequests) {
            Runtime.getRuntime().halt(0);
        }
    }
}
