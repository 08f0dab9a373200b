package dev.toolrack.boot;

import dev.toolrack.Binder;
import dev.toolrack.CallListener;
import dev.toolrack.Embeddings;
import dev.toolrack.Interceptor;
import dev.toolrack.Limits;
import dev.toolrack.SecretSource;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.Target;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolException;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;
import org.springframework.validation.method.MethodValidationException;

/** Makes the rack. An application's own bean of the same type takes the place of any of these. */
@AutoConfiguration
@EnableConfigurationProperties(ToolrackProperties.class)
@Import({
  TargetBeans.class,
  OAuthBeans.class,
  SecurityBeans.class,
  McpBeans.class,
  SpringAiBeans.class,
  HealthBeans.class,
  ObservationBeans.class
})
public class ToolrackAutoConfiguration {
  ToolrackAutoConfiguration() {}

  @Bean
  @ConditionalOnMissingBean
  Binder toolrackBinder(BeanFactory beans, Environment environment) {
    return ApplicationBinder.of(beans, environment);
  }

  @Bean(destroyMethod = "") // The rack closes it.
  @ConditionalOnMissingBean
  @ConditionalOnProperty("toolrack.store.enabled")
  Store toolrackStore(DataSource source, ToolrackProperties properties) {
    String key = properties.store().masterKey();
    if (key == null) {
      throw new IllegalStateException(
          "Set toolrack.store.master-key to 32 random bytes in Base64, as from 'openssl rand -base64 32'.");
    }
    return JdbcStore.builder(MasterKey.parse(key))
        .tablePrefix(properties.store().tablePrefix())
        .open(source);
  }

  @Bean
  @ConditionalOnMissingBean
  Toolrack toolrack(BeanFactory beans, Binder binder, ToolrackProperties properties) {
    Toolrack.Builder rack =
        Toolrack.builder()
            .binder(binder)
            .logPayloads(properties.logPayloads())
            .ignoreArguments(properties.ignoredArguments().toArray(String[]::new))
            .exceptions(ToolrackAutoConfiguration::invalid);
    beans.getBeanProvider(Target.class).orderedStream().forEachOrdered(rack::target);
    beans.getBeanProvider(Interceptor.class).orderedStream().forEachOrdered(rack::interceptor);
    beans.getBeanProvider(CallListener.class).orderedStream().forEachOrdered(rack::listener);
    beans.getBeanProvider(Store.class).ifAvailable(rack::store);
    beans.getBeanProvider(Limits.class).ifAvailable(rack::limits);
    beans.getBeanProvider(TenantLimits.class).ifAvailable(rack::tenantLimits);
    beans.getBeanProvider(Embeddings.class).ifAvailable(rack::embeddings);
    beans.getBeanProvider(SecretType.class).orderedStream().forEachOrdered(rack::secretType);
    rack.secretSource(
        new FirstSecretSource(beans.getBeanProvider(SecretSource.class).orderedStream().toList()));
    beans
        .getBeanProvider(ToolrackCustomizer.class)
        .orderedStream()
        .forEachOrdered(customizer -> customizer.customize(rack));
    return rack.build();
  }

  /** Spring's own form of a constraint violation. Core knows Jakarta's. */
  private static Optional<ToolException> invalid(Exception thrown) {
    if (!(thrown instanceof MethodValidationException invalid) || invalid.isForReturnValue()) {
      return Optional.empty();
    }
    String faults =
        invalid.getParameterValidationResults().stream()
            .flatMap(
                result ->
                    result.getResolvableErrors().stream()
                        .map(
                            error ->
                                "\n- "
                                    + result.getMethodParameter().getParameterName()
                                    + ": "
                                    + error.getDefaultMessage()))
            .collect(Collectors.joining());
    return Optional.of(
        new ToolException(
            Verdict.INVALID_ARGUMENTS, "Invalid arguments. Fix these and call again:" + faults));
  }

  @Bean
  @ConditionalOnMissingBean(name = "toolrackRegistrar")
  SmartInitializingSingleton toolrackRegistrar(
      ConfigurableApplicationContext context, ToolrackProperties properties) {
    return new Registrar(context, properties);
  }
}
