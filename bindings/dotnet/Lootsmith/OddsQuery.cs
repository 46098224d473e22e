using System;
using Lootsmith.Interop;
using static Lootsmith.Interop.Arguments;
using static Lootsmith.Interop.Results;

namespace Lootsmith;

/// <summary>
/// A question about one table. It never changes: each setting gives a new question. The pack, the roller and the
/// player are read when you ask for an answer, and names are checked then.
/// </summary>
public sealed class OddsQuery
{
    private readonly Func<Handle> build;

    internal OddsQuery(Func<Handle> build) => this.build = build;

    /// <summary>Sets an input, such as <c>luck</c>.</summary>
    public OddsQuery Input(string name, InputValue value) =>
        With(query => value.SetOnQuery(query, Utf8.Argument(name, nameof(name))));

    /// <summary>Starts with a status just granted. Repeat it to stack.</summary>
    public OddsQuery Status(string id) =>
        With(query => Native.lootsmith_query_add_status(query, Utf8.Argument(id, nameof(id))));

    /// <summary>Sets the time, for timed patches and the player's statuses.</summary>
    public OddsQuery At(DateTimeOffset time) =>
        With(query => Native.lootsmith_query_set_time(query, UnixMicroseconds(time)));

    /// <summary>Asks about this many events in a row, one second apart.</summary>
    public OddsQuery Within(ulong events) => With(query => Native.lootsmith_query_set_within(query, events));

    /// <summary>Asks about an average event of a very long game, with pity and statuses. It replaces Within.</summary>
    public OddsQuery LongRun() => With(Native.lootsmith_query_set_long_run);

    /// <summary>Every item's chance and mean.</summary>
    public Odds Compute()
    {
        using Handle query = build();
        Check(Native.lootsmith_query_odds(query, out IntPtr odds));
        return Take(odds, (NativeOdds native) => new Odds(native));
    }

    /// <summary>The odds of an item, or of a pattern such as <c>#weapon[damage>=14]</c>.</summary>
    public Rate Rate(string pattern)
    {
        using Handle query = build();
        Check(Native.lootsmith_query_rate(query, Utf8.Argument(pattern, nameof(pattern)), out IntPtr rate));
        return Take(rate, (NativeRate native) => new Rate(native));
    }

    /// <summary>The fewest events that give an item or a pattern with at least this chance.</summary>
    public Tries Tries(string pattern, double chance)
    {
        using Handle query = build();
        Check(Native.lootsmith_query_tries(query, Utf8.Argument(pattern, nameof(pattern)), chance, out IntPtr tries));
        return Take(tries, (NativeTries native) => new Tries(native));
    }

    /// <summary>The setting changes a native query, and returns its error.</summary>
    private OddsQuery With(Func<Handle, IntPtr> setting) => new(() =>
    {
        Handle query = build();
        Check(setting(query));
        return query;
    });
}
