/**
 * Offers a view to a model API as JSON, with no vendor's SDK. Start at {@link
 * dev.toolrack.providers.ProviderTools}.
 */
@NullMarked
package dev.toolrack.providers;

import org.jspecify.annotations.NullMarked;
