package dev.toolrack.boot;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.Binder;
import jakarta.validation.Validator;
import java.util.Optional;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.json.JsonMapper;

/** Finds the mapper that the application's own controllers use, and its validator. */
final class ApplicationBinder {
  private ApplicationBinder() {}

  static Binder of(BeanFactory beans, Environment environment) {
    Binder.Builder binder = Binder.builder();
    boolean prefersTwo =
        "jackson2".equals(environment.getProperty("spring.http.converters.preferred-json-mapper"));
    if (prefersTwo
        || !has("tools.jackson.databind.json.JsonMapper")
        || !Jackson3.addTo(binder, beans)) {
      beans.getBeanProvider(ObjectMapper.class).ifAvailable(mapper -> binder.jackson2(mapper));
    }
    if (has("jakarta.validation.Validator")) {
      Validation.addTo(binder, beans);
    }
    return binder.build();
  }

  private static boolean has(String type) {
    return ClassUtils.isPresent(type, ApplicationBinder.class.getClassLoader());
  }

  // Each is a class of its own, which is loaded only if the application has its library.

  private static final class Jackson3 {
    private Jackson3() {}

    static boolean addTo(Binder.Builder binder, BeanFactory beans) {
      return Optional.ofNullable(beans.getBeanProvider(JsonMapper.class).getIfAvailable())
          .map(binder::jackson3)
          .isPresent();
    }
  }

  private static final class Validation {
    private Validation() {}

    static void addTo(Binder.Builder binder, BeanFactory beans) {
      beans.getBeanProvider(Validator.class).ifUnique(binder::validator);
    }
  }
}
