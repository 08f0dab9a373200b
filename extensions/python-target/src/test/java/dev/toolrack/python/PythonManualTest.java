package dev.toolrack.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.script.ScriptSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PythonManualTest {
  @Test
  void fileOnThePageBecomesATool(@TempDir Path folder) throws IOException {
    String page = Files.readString(Path.of("../../docs/python-tools.md"));
    Path file = folder.resolve("net-price.py");
    Files.writeString(file, page.split("```python", 2)[1].split("```", 2)[0]);
    PythonTarget python = PythonRack.TARGET;
    Toolrack rack = PythonRack.RACK;

    rack.connectors().register(python.connector(ScriptSource.read(file)));
    ToolResult result = rack.view().call("net_price", "{\"gross\": \"119.00\"}");

    assertThat(result.text()).isEqualTo("{\"net\":100.00}");
  }
}
