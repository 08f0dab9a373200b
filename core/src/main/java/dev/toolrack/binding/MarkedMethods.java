package dev.toolrack.binding;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.toolrack.DefinitionException;
import dev.toolrack.ToolMethod;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds an object's methods that have {@link ToolMethod}, through any proxy. */
final class MarkedMethods {
  private MarkedMethods() {}

  /**
   * One of them.
   *
   * @param declared has the annotation, and the parameters' names and annotations
   * @param invoked the same, or that of an interface which a proxy has in its place
   * @param parameters their types, with those of a generic class filled in
   */
  record Marked(Method declared, Method invoked, List<JavaType> parameters) {}

  static List<Marked> of(Object target) {
    JavaType type = TypeFactory.defaultInstance().constructType(classBehind(target));
    List<Class<?>> owners =
        new ArrayList<>(ClassUtil.findSuperClasses(type.getRawClass(), Object.class, true));
    owners.addAll(ClassUtil.findRawSuperTypes(type.getRawClass(), Object.class, false));
    Map<String, Marked> found = new TreeMap<>();
    for (Class<?> owner : owners) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.isAnnotationPresent(ToolMethod.class) && !method.isSynthetic()) {
          List<JavaType> parameters =
              Stream.of(method.getGenericParameterTypes())
                  .map(
                      parameter ->
                          TypeFactory.defaultInstance()
                              .resolveMemberType(
                                  parameter, type.findSuperType(owner).getBindings()))
                  .toList();
          found.computeIfAbsent(
              method.getName() + parameters,
              first -> new Marked(method, invoked(target, method), parameters));
        }
      }
    }
    if (found.isEmpty()) {
      throw new DefinitionException(
          type.getRawClass().getName()
              + " has no method with @ToolMethod. If it is a proxy, mark the interface's methods.");
    }
    return List.copyOf(found.values());
  }

  /** Spring's proxies of interfaces say which class is behind them. */
  private static Class<?> classBehind(Object target) {
    for (Class<?> offered : target.getClass().getInterfaces()) {
      if (Proxy.isProxyClass(target.getClass())
          && offered.getName().equals("org.springframework.core.DecoratingProxy")) {
        try {
          return (Class<?>) offered.getMethod("getDecoratedClass").invoke(target);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException("the proxy does not say what is behind it", e);
        }
      }
    }
    return target.getClass();
  }

  private static Method invoked(Object target, Method method) {
    int modifiers = method.getModifiers();
    if (Modifier.isPrivate(modifiers) || Modifier.isStatic(modifiers)) {
      throw MethodTool.refuse(
          method,
          "is private or static, so a proxy's checks would not apply to it. Make it an ordinary method");
    }
    if (Modifier.isFinal(modifiers)
        && target.getClass().getName().matches(".*(\\$\\$|_ClientProxy|\\$ByteBuddy).*")) {
      throw MethodTool.refuse(
          method, "is final, so its proxy's checks would not apply to it. Remove that");
    }
    Method invoked =
        method.getDeclaringClass().isInstance(target)
            ? method
            : Stream.of(target.getClass().getInterfaces())
                .flatMap(offered -> Stream.of(offered.getMethods()))
                .filter(
                    same ->
                        same.getName().equals(method.getName())
                            && Arrays.equals(same.getParameterTypes(), method.getParameterTypes()))
                .findFirst()
                .orElseThrow(
                    () ->
                        MethodTool.refuse(
                            method, "is in no interface of its proxy. Add it to one"));
    if (!invoked.trySetAccessible()) {
      throw MethodTool.refuse(
          method, "is in a package that its module does not open. Open it to dev.toolrack");
    }
    return invoked;
  }
}
