package dev.toolrack.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.Secret;
import dev.toolrack.Secrets;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolMethod;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.langchain4j.LangChain4jTools;
import dev.toolrack.rackfile.RackChanges;
import dev.toolrack.rackfile.RackFile;
import dev.toolrack.springai.SpringAiTools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.springframework.aop.framework.autoproxy.AutoProxyUtils;
import org.springframework.aop.scope.ScopedProxyUtils;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.io.Resource;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.SimpleMetadataReaderFactory;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Fills the rack once every bean exists, so that a tool's bean may itself use the rack. */
record Registrar(ConfigurableApplicationContext context, ToolrackProperties properties)
    implements SmartInitializingSingleton {
  private static final String SPRING_AI_TOOL = "org.springframework.ai.tool.annotation.Tool";
  private static final String LANGCHAIN4J_TOOL = "dev.langchain4j.agent.tool.Tool";

  @Override
  public void afterSingletonsInstantiated() {
    Toolrack rack = context.getBean(Toolrack.class);
    putSecrets(rack.secrets());
    properties
        .oauth()
        .clients()
        .forEach((name, client) -> rack.secrets().put(name, secretOf(name, client)));
    rack.tools().putAll(properties.definitions().stream().flatMap(this::read).toList());
    ConfigurableListableBeanFactory beans = context.getBeanFactory();
    for (String name : beans.getBeanNamesForType(Object.class, false, true)) {
      Class<?> type =
          ScopedProxyUtils.isScopedTarget(name)
              ? null
              : AutoProxyUtils.determineTargetClass(beans, name);
      if (type != null) {
        register(rack, name, ClassUtils.getUserClass(type));
      }
    }
    applyRackFile(rack, properties.rackFile());
  }

  /**
   * This comes last, since its toolsets may list Java tools, and its servers need their secrets.
   */
  private void applyRackFile(Toolrack rack, ToolrackProperties.Declared declared) {
    String location = declared.location();
    if (location == null || location.isBlank()) {
      return;
    }
    RackFile file =
        RackFile.onClassPath(
                requireNonNull(context.getClassLoader()), location.replaceFirst("^classpath:", ""))
            .environment(context.getEnvironment()::getProperty)
            .targets(context.getBeanProvider(Target.class).stream().toArray(Target[]::new))
            .prune(declared.prune())
            .accept(declared.accept().toArray(Risk[]::new));
    context.getBeanProvider(HttpTarget.class).ifUnique(http -> file.downloadWith(http.toBuilder()));
    try {
      RackChanges changes = file.apply(rack);
      LogFactory.getLog(Registrar.class).info("Applied " + location + ":\n" + changes);
    } catch (RiskException e) {
      throw new IllegalStateException(
          e.reasons() + " To go ahead, add " + e.risks() + " to toolrack.rack-file.accept.", e);
    }
  }

  private void putSecrets(Secrets secrets) {
    for (String name : properties.secretHosts().keySet()) {
      if (!properties.secrets().containsKey(name)) {
        throw new IllegalStateException(
            "toolrack.secret-hosts names " + name + ", which toolrack.secrets does not have.");
      }
    }
    properties
        .secrets()
        .forEach(
            (name, value) -> {
              checkResolved("toolrack.secrets." + name, value);
              List<String> hosts = properties.secretHosts().get(name);
              secrets.put(
                  name,
                  value,
                  hosts != null
                      ? AllowedHosts.of(hosts.toArray(String[]::new))
                      : secrets.allowedHosts(name).orElse(AllowedHosts.any()));
            });
  }

  /** Boot leaves a placeholder as it is if nothing resolves it. */
  private static void checkResolved(String property, String value) {
    if (value.matches("\\$\\{[\\w.-]+}")) {
      throw new IllegalStateException(property + " is " + value + ", which is not set.");
    }
  }

  /** It names no class of the OAuth module, so that the rack can say if that is missing. */
  private static Secret secretOf(String name, ToolrackProperties.Client client) {
    checkResolved("toolrack.oauth.clients." + name + ".client-secret", client.clientSecret());
    checkResolved(
        "toolrack.oauth.clients." + name + ".client-id", String.valueOf(client.clientId()));
    ObjectNode settings =
        (ObjectNode)
            Json.parse(
                Json.write(
                    Map.of(
                        "scopes",
                        client.scopes(),
                        "parameters",
                        client.parameters(),
                        "secretInBody",
                        client.secretInBody())));
    Optional.ofNullable(client.tokenUrl()).ifPresent(url -> settings.put("tokenUrl", url));
    Optional.ofNullable(client.clientId()).ifPresent(id -> settings.put("clientId", id));
    Optional.ofNullable(client.authorizeUrl()).ifPresent(url -> settings.put("authorizeUrl", url));
    Optional.ofNullable(client.issuer()).ifPresent(url -> settings.put("issuer", url));
    return Secret.ofType(
        "oauth",
        settings,
        client.clientSecret(),
        client.hosts().isEmpty()
            ? AllowedHosts.any()
            : AllowedHosts.of(client.hosts().toArray(String[]::new)));
  }

  private Stream<Tool> read(String location) {
    List<Tool> tools = new ArrayList<>();
    try {
      for (Resource file : context.getResources(location)) {
        try {
          tools.addAll(Tool.listFromJson(file.getContentAsString(UTF_8)));
        } catch (DefinitionException e) {
          throw new IllegalStateException(file.getDescription() + ": " + e.getMessage(), e);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "toolrack.definitions names " + location + ", which cannot be read", e);
    }
    return tools.stream();
  }

  private void register(Toolrack rack, String name, Class<?> type) {
    if (!AnnotationUtils.isCandidateClass(type, ToolMethod.class)
        || type.getName().startsWith("org.springframework.")) {
      return;
    }
    Set<String> marks = marksOn(type);
    if (marks.contains(ToolMethod.class.getName())) {
      rack.tools().registerMethods(context.getBean(name));
    } else if (properties.frameworkTools() && marks.contains(SPRING_AI_TOOL)) {
      SpringAiTools.registerMethods(rack, context.getBean(name));
    } else if (properties.frameworkTools() && marks.contains(LANGCHAIN4J_TOOL)) {
      LangChain4jTools.registerMethods(rack, context.getBean(name));
    }
  }

  private static Set<String> marksOn(Class<?> type) {
    try {
      return Stream.of(
              ReflectionUtils.getUniqueDeclaredMethods(type, ReflectionUtils.USER_DECLARED_METHODS))
          .flatMap(
              method ->
                  MergedAnnotations.from(method, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                      .stream())
          .map(mark -> mark.getType().getName())
          .collect(Collectors.toSet());
    } catch (IllegalStateException namesAnAbsentClass) {
      if (hasToolMethod(type)) {
        throw new IllegalStateException(
            type.getName()
                + " has tools, but one of its methods names a class that is not on the class path. Add that class, or move the tools to another bean.",
            namesAnAbsentClass);
      }
      return Set.of();
    }
  }

  /** Reads the class file, since reflection fails for all methods if it does for one. */
  private static boolean hasToolMethod(Class<?> type) {
    try {
      AnnotationMetadata file =
          new SimpleMetadataReaderFactory(type.getClassLoader())
              .getMetadataReader(type.getName())
              .getAnnotationMetadata();
      return Stream.of(ToolMethod.class.getName(), SPRING_AI_TOOL, LANGCHAIN4J_TOOL)
              .anyMatch(file::hasAnnotatedMethods)
          || (type.getSuperclass() != null && hasToolMethod(type.getSuperclass()));
    } catch (IOException generatedClass) {
      return false;
    }
  }
}
