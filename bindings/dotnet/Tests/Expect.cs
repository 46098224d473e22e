using System;

namespace Lootsmith.Tests;

internal static class Expect
{
    public static void Equal<T>(T given, T expected)
    {
        if (!Equals(given, expected))
        {
            throw new InvalidOperationException($"expected {expected}, not {given}");
        }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"expected a {typeof(T).Name}");
    }

    public static void Refused(Action action, string message)
    {
        var error = Throws<LootsmithException>(action);
        Equal((error.Kind, error.Message), (ErrorKind.InvalidArgument, message));
    }
}
