package dev.toolrack.boot;

import dev.toolrack.StoreException;
import dev.toolrack.Toolrack;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A health indicator, whose interface has moved between Boot 3 and 4. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "management.health.toolrack.enabled", matchIfMissing = true)
class HealthBeans {
  private record Report(String status, Map<String, Object> details) {
    static Report of(Toolrack rack) {
      try {
        rack.executions().limit(1).list();
        return new Report(
            "UP", Map.of("tools", rack.view().list().size(), "warnings", rack.warnings()));
      } catch (StoreException e) {
        return new Report("DOWN", Map.of("store", "cannot be read"));
      }
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.actuate.health.HealthIndicator.class)
  static class Boot3 {
    @Bean
    @ConditionalOnMissingBean(name = "toolrackHealthIndicator")
    org.springframework.boot.actuate.health.HealthIndicator toolrackHealthIndicator(Toolrack rack) {
      return () -> {
        Report report = Report.of(rack);
        return org.springframework.boot.actuate.health.Health.status(report.status())
            .withDetails(report.details())
            .build();
      };
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(org.springframework.boot.health.contributor.HealthIndicator.class)
  static class Boot4 {
    @Bean
    @ConditionalOnMissingBean(name = "toolrackHealthIndicator")
    org.springframework.boot.health.contributor.HealthIndicator toolrackHealthIndicator(
        Toolrack rack) {
      return () -> {
        Report report = Report.of(rack);
        return org.springframework.boot.health.contributor.Health.status(report.status())
            .withDetails(report.details())
            .build();
      };
    }
  }
}
