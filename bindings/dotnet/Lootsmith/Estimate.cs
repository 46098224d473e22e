using System.Collections.Generic;
using Lootsmith.Interop;

namespace Lootsmith;

public enum OddsMethod
{
    Exact,
    /// <summary>Some probability is unexplored. Chances and means are lower bounds.</summary>
    Bounded,
    Sampled,
    /// <summary>Some content cannot be known from the files, and is left out.</summary>
    Partial,
}

/// <summary>How far an answer can be trusted.</summary>
public abstract class Estimate
{
    private protected Estimate(NativeEstimate native)
    {
        Method = native.Method;
        Error = native.Error;
        Caveats = native.Caveats.Read((NativeCaveat caveat) => new Caveat(caveat));
        Failures = Diagnostic.ReadAll(native.Failures);
    }

    public OddsMethod Method { get; }

    /// <summary>
    /// 0 if exact, the unexplored probability if bounded, and the largest half-width of a 95% interval if sampled.
    /// </summary>
    public double Error { get; }

    /// <summary>Show these wherever you show the answer. Even an exact answer can have some.</summary>
    public IReadOnlyList<Caveat> Caveats { get; }

    /// <summary>The ways in which an event can fail.</summary>
    public IReadOnlyList<Diagnostic> Failures { get; }
}

/// <summary>A reason why an answer may not be what its reader expects.</summary>
public sealed class Caveat
{
    internal Caveat(NativeCaveat native)
    {
        Kind = Utf8.Read(native.Kind);
        Message = Utf8.Read(native.Message);
    }

    /// <summary>A stable name, such as <c>long_run_differs</c>.</summary>
    public string Kind { get; }

    public string Message { get; }

    public override string ToString() => Message;
}
