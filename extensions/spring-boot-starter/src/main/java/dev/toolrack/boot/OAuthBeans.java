package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.oauth.OAuth;
import java.net.URI;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** OAuth clients as secrets, and the callback at which their users finish signing in. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(OAuth.class)
class OAuthBeans {
  @Bean(destroyMethod = "") // The rack closes it.
  @ConditionalOnMissingBean
  OAuth toolrackOAuth(HttpTarget http, ToolrackProperties properties) {
    URI callback = properties.oauth().callbackUrl();
    return callback == null ? OAuth.create(http) : OAuth.create(http).callbackAt(callback);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(OAuth.class)
  @ConditionalOnProperty("toolrack.oauth.callback-url")
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class Callback {
    @Bean
    @ConditionalOnMissingBean(name = "toolrackOAuthCallback")
    ServletRegistrationBean<CallbackServlet> toolrackOAuthCallback(
        OAuth oauth,
        Toolrack rack,
        ToolrackProperties properties,
        ObjectProvider<CurrentCaller> current,
        ObjectProvider<CurrentTenant> tenants) {
      RequestViews views = new RequestViews(rack, tenants.getIfAvailable(), null);
      return new ServletRegistrationBean<>(
          new CallbackServlet(oauth, current.getIfAvailable(() -> Caller::anonymous), views),
          properties.oauth().callbackPath());
    }
  }
}
