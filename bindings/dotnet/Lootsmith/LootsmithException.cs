using System;
using System.Collections.Generic;
using Lootsmith.Interop;

namespace Lootsmith;

public enum ErrorKind
{
    /// <summary>A fault in Lootsmith itself.</summary>
    Internal,
    /// <summary>A file or folder could not be read.</summary>
    IO,
    /// <summary>The pack has errors.</summary>
    InvalidPack,
    /// <summary>Null, a text that is not Unicode, an unknown name, or a value that its input does not allow.</summary>
    InvalidArgument,
    /// <summary>A script or formula failed, or ran into a limit.</summary>
    Script,
    /// <summary>The rules do not allow it, as when a player has too few items.</summary>
    Refused,
    /// <summary>The odds can be neither computed nor sampled within the budget.</summary>
    TooLarge,
}

/// <summary>What a call throws when it fails. No player has gained or lost anything then.</summary>
public sealed class LootsmithException : Exception
{
    internal LootsmithException(NativeError native, TraceLine[] trace) : base(Utf8.Read(native.Message))
    {
        Kind = native.Kind;
        Diagnostics = Diagnostic.ReadAll(native.Diagnostics);
        Trace = trace;
    }

    private LootsmithException(string message) : base(message)
    {
        Kind = ErrorKind.InvalidArgument;
        Diagnostics = Array.Empty<Diagnostic>();
        Trace = Array.Empty<TraceLine>();
    }

    public ErrorKind Kind { get; }

    /// <summary>The places in the pack that are at fault, if any.</summary>
    public IReadOnlyList<Diagnostic> Diagnostics { get; }

    /// <summary>The steps up to the failure, if it was in <see cref="Roller.Trace"/>.</summary>
    public IReadOnlyList<TraceLine> Trace { get; }

    internal static LootsmithException Argument(string message) => new(message);
}
