package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.Interceptor;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.security.access.AccessDeniedException;
import org.springframework.security.authentication.AuthenticationTrustResolverImpl;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.core.context.SecurityContext;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.security.core.context.SecurityContextImpl;

/** Carries Spring Security's user to the threads that run tools, and its refusals to the model. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(Authentication.class)
class SecurityBeans {
  @Bean
  @Order(Ordered.HIGHEST_PRECEDENCE)
  @ConditionalOnMissingBean(name = "toolrackSecurityInterceptor")
  Interceptor toolrackSecurityInterceptor() {
    return (call, next) -> {
      if (!(call.caller().principal().orElse(null) instanceof Authentication user)) {
        return next.handle(call);
      }
      SecurityContext earlier = SecurityContextHolder.getContext();
      SecurityContextHolder.setContext(new SecurityContextImpl(user));
      try {
        return next.handle(call);
      } finally {
        SecurityContextHolder.setContext(earlier);
      }
    };
  }

  @Bean
  @Order(Ordered.LOWEST_PRECEDENCE)
  @ConditionalOnMissingBean(name = "toolrackSecurityRefusals")
  ToolrackCustomizer toolrackSecurityRefusals() {
    return rack ->
        rack.exceptions(
            thrown ->
                thrown instanceof AccessDeniedException || thrown instanceof AuthenticationException
                    ? Optional.of(
                        new ToolException(
                            Verdict.DENIED, "The user may not do this. Retrying will not help."))
                    : Optional.empty());
  }

  @Bean
  @ConditionalOnMissingBean
  CurrentCaller toolrackCurrentCaller() {
    return () -> {
      Authentication user = SecurityContextHolder.getContext().getAuthentication();
      return user != null && new AuthenticationTrustResolverImpl().isAuthenticated(user)
          ? Caller.of(user.getName()).withPrincipal(user)
          : Caller.anonymous();
    };
  }
}
