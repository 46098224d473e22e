using System.Collections.Generic;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>The odds of every item.</summary>
public sealed class Odds : Estimate
{
    internal Odds(NativeOdds native) : base(native.Estimate)
    {
        Items = native.Items.Read((NativeItemOdds item) => new ItemOdds(item));
        Empty = native.Empty;
        Failure = native.Failure;
        Value = native.HasValue != 0 ? native.Value : null;
    }

    /// <summary>The items that can drop, in load order.</summary>
    public IReadOnlyList<ItemOdds> Items { get; }

    /// <summary>The chance that nothing drops, and nothing fails.</summary>
    public double Empty { get; }

    /// <summary>The chance that an event fails.</summary>
    public double Failure { get; }

    /// <summary>The mean of what all the drops are worth, if any item of the pack has a value.</summary>
    public double? Value { get; }
}

public sealed class ItemOdds
{
    internal ItemOdds(NativeItemOdds native)
    {
        Item = Utf8.Read(native.Item);
        Chance = native.Chance;
        Mean = native.Mean;
    }

    public string Item { get; }

    /// <summary>Of at least one.</summary>
    public double Chance { get; }

    /// <summary>The expected count.</summary>
    public double Mean { get; }
}

/// <summary>The odds of one item or pattern.</summary>
public sealed class Rate : Estimate
{
    internal Rate(NativeRate native) : base(native.Estimate)
    {
        Chance = native.Chance;
        Mean = native.Mean;
    }

    /// <summary>Of at least one.</summary>
    public double Chance { get; }

    /// <summary>The expected count.</summary>
    public double Mean { get; }
}

/// <summary>The events that are needed for a chance.</summary>
public sealed class Tries : Estimate
{
    internal Tries(NativeTries native) : base(native.Estimate)
    {
        Count = native.IsReachable != 0 ? native.Tries : null;
        Interval = native.HasInterval != 0 ? (native.Low, native.High) : null;
    }

    /// <summary>It is null if no number of events gives the chance.</summary>
    public ulong? Count { get; }

    /// <summary>The 95% interval of a sampled count. <c>High</c> may be <see cref="ulong.MaxValue"/>.</summary>
    public (ulong Low, ulong High)? Interval { get; }
}
