using System.Collections.Generic;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>What one event gave.</summary>
public sealed class LootEvent
{
    internal LootEvent(in NativeEvent native, DropReader dropReader)
    {
        Drops = dropReader.Read(native.Drops);
        bool hasProperties = native.Stacks.First != native.Drops.First;
        Stacks = hasProperties ? native.Stacks.Read((NativeStack stack) => new ItemStack(stack)) : Drops;
        Changes = Change.ReadAll(native.Changes);
        Trace = TraceLine.ReadAll(native.Trace);
        Luck = native.Luck;
    }

    /// <summary>One for each item, without properties, in the order in which they first dropped.</summary>
    public IReadOnlyList<ItemStack> Drops { get; }

    /// <summary>The same drops, stack by stack and with their properties.</summary>
    public IReadOnlyList<ItemStack> Stacks { get; }

    /// <summary>What else happened to the player.</summary>
    public IReadOnlyList<Change> Changes { get; }

    /// <summary>Only <see cref="Roller.Trace"/> gives it.</summary>
    public IReadOnlyList<TraceLine> Trace { get; }

    /// <summary>The luck that the event used, including that of statuses.</summary>
    public double Luck { get; }
}

/// <summary>Later releases may add kinds.</summary>
public enum ChangeKind
{
    StatusGranted,
    StatusEnded,
    AchievementUnlocked,
}

public sealed class Change
{
    private Change(NativeChange native)
    {
        Kind = native.Kind;
        Id = Utf8.Read(native.Id);
    }

    public ChangeKind Kind { get; }

    /// <summary>Of the status or the achievement.</summary>
    public string Id { get; }

    internal static Change[] ReadAll(NativeList list) => list.Read((NativeChange native) => new Change(native));
}

/// <summary>One step of an event.</summary>
public sealed class TraceLine
{
    private TraceLine(NativeTraceLine native)
    {
        Depth = (int)native.Depth;
        Kind = Utf8.Read(native.Kind);
        Text = Utf8.Read(native.Text);
        File = Utf8.ReadOptional(native.File);
        Line = File is null ? null : (int)native.Line;
    }

    /// <summary>How many tables and rows the step is inside.</summary>
    public int Depth { get; }

    /// <summary>Such as <c>draw</c> or <c>drop</c>.</summary>
    public string Kind { get; }

    public string Text { get; }

    public string? File { get; }

    public int? Line { get; }

    /// <summary>Its text, indented by its depth.</summary>
    public override string ToString() => new string(' ', 2 * Depth) + Text;

    internal static TraceLine[] ReadAll(NativeList list) =>
        list.Read((NativeTraceLine native) => new TraceLine(native));
}
