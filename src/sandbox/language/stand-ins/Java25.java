import java.io.*;
import java.lang.reflect.*;

/** Starts a class as Java 25 does: its main need not be public or static, nor take arguments. */
class Java25 {
    public static void main(String[] arguments) throws Throwable {
        Class<?> program = Class.forName(arguments[0]);
        Method main;
        Object[] given = {new String[0]};
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = program.getDeclaredMethod("main");
            given = new Object[0];
        }
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = program.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, given);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }
}

/** Stands in for java.lang.IO. */
class IO {
    private static final BufferedReader INPUT =
        new BufferedReader(new InputStreamReader(System.in));

    static void print(Object text) { System.out.print(text); }
    static void println(Object text) { System.out.println(text); }
    static void println() { System.out.println(); }
    static String readln(String prompt) { print(prompt); return readln(); }

    static String readln() {
        try {
            return INPUT.readLine();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
