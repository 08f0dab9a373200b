package dev.toolrack.hosts

import dev.toolrack.ToolMethod
import jakarta.validation.constraints.Max

data class Trip(val city: String, @field:Max(30) val nights: Int = 2, val note: String?)

class Trips {
    @ToolMethod(description = "Plans a trip.")
    fun plan(trip: Trip) = trip
}

class SuspendedTrips {
    @ToolMethod(description = "Plans a trip.")
    suspend fun plan(city: String) = city
}
