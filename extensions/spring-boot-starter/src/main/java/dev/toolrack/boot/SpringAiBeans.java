package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.Toolrack;
import dev.toolrack.springai.SpringAiTools;
import java.util.function.Function;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallbackProvider;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** A view for Spring AI, called in the name of whoever is signed in. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(ToolCallbackProvider.class)
@ConditionalOnProperty(name = "toolrack.spring-ai.enabled", matchIfMissing = true)
class SpringAiBeans {
  @Bean
  @ConditionalOnMissingBean
  SpringAiTools toolrackTools(
      Toolrack rack,
      ToolrackProperties properties,
      ObjectProvider<CurrentCaller> current,
      ObjectProvider<CurrentTenant> tenants) {
    String toolset = properties.springAi().toolset();
    CurrentCaller callers = current.getIfAvailable(() -> Caller::anonymous);
    Function<ToolContext, Caller> caller =
        context ->
            context.getContext().get("caller") instanceof Caller given ? given : callers.get();
    CurrentTenant tenant = tenants.getIfAvailable();
    if (tenant == null) {
      return SpringAiTools.of(toolset == null ? rack.view() : rack.view(toolset))
          .withCaller(caller);
    }
    return SpringAiTools.perRequest(caller.andThen(new RequestViews(rack, tenant, toolset)::of));
  }
}
