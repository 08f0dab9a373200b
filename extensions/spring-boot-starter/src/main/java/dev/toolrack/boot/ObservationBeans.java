package dev.toolrack.boot;

import dev.toolrack.CallListener;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Observes calls, if the application has a registry. */
@Configuration(proxyBeanMethods = false)
class ObservationBeans {
  @Bean
  @ConditionalOnMissingBean(name = "toolrackObservations")
  CallListener toolrackObservations(ObjectProvider<ObservationRegistry> registry) {
    return new ObservationListener(registry.getIfUnique(() -> ObservationRegistry.NOOP));
  }
}
