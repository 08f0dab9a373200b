package dev.toolrack.boot;

import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.mcptarget.McpTarget;
import dev.toolrack.python.PythonTarget;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The targets that are on the class path. The rack closes them. */
@Configuration(proxyBeanMethods = false)
class TargetBeans {
  @Bean(destroyMethod = "")
  @ConditionalOnMissingBean
  HttpTarget toolrackHttpTarget() {
    return HttpTarget.create();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(JavaScriptTarget.class)
  static class JavaScript {
    @Bean(destroyMethod = "")
    @ConditionalOnMissingBean
    JavaScriptTarget toolrackJavaScriptTarget() {
      return JavaScriptTarget.create();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(PythonTarget.class)
  static class Python {
    @Bean(destroyMethod = "")
    @ConditionalOnMissingBean
    PythonTarget toolrackPythonTarget() {
      return PythonTarget.create();
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(McpTarget.class)
  static class McpServers {
    @Bean(destroyMethod = "")
    @ConditionalOnMissingBean
    McpTarget toolrackMcpTarget(HttpTarget http) {
      return McpTarget.create(http);
    }
  }
}
