using System;

namespace Lootsmith.Interop;

internal static class Arguments
{
    private const long TicksPerMicrosecond = 10;

    public static T Required<T>(T? argument, string name) where T : class =>
        argument ?? throw LootsmithException.Argument($"{name} is null");

    public static long UnixMicroseconds(DateTimeOffset time) =>
        (time - DateTimeOffset.UnixEpoch).Ticks / TicksPerMicrosecond;
}
