using Lootsmith.Interop;

namespace Lootsmith;

public enum Severity
{
    Error,
    Warning,
    Advice,
}

/// <summary>A finding about a place in a pack.</summary>
public sealed class Diagnostic
{
    private readonly string text;

    private Diagnostic(NativeDiagnostic native)
    {
        Code = Utf8.Read(native.Code);
        Severity = native.Severity;
        Message = Utf8.Read(native.Message);
        Help = Utf8.ReadOptional(native.Help);
        Pack = Utf8.Read(native.Pack);
        File = Utf8.Read(native.File);
        Line = (int)native.Line;
        Column = (int)native.Column;
        text = Utf8.Read(native.Text);
    }

    /// <summary>A stable name for the kind of fault, such as <c>unknown-item</c>.</summary>
    public string Code { get; }

    public Severity Severity { get; }

    public string Message { get; }

    /// <summary>What to do about it.</summary>
    public string? Help { get; }

    /// <summary>The folder of the pack that has the file. It may be empty.</summary>
    public string Pack { get; }

    /// <summary>Relative to its pack.</summary>
    public string File { get; }

    /// <summary>From 1.</summary>
    public int Line { get; }

    /// <summary>From 1, in characters.</summary>
    public int Column { get; }

    /// <summary>All of it as one line, for a log.</summary>
    public override string ToString() => text;

    internal static Diagnostic[] ReadAll(NativeList list) =>
        list.Read((NativeDiagnostic native) => new Diagnostic(native));
}
