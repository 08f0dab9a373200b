/** Offers a view to LangChain4j. */
@NullMarked
package dev.toolrack.langchain4j;

import org.jspecify.annotations.NullMarked;
