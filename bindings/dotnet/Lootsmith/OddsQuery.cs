using System;
using System.Linq;
using Lootsmith.Interop;
using static Lootsmith.Interop.Arguments;
using static Lootsmith.Interop.Results;

namespace Lootsmith;

/// <summary>
/// A question about one table. It never changes: each setting gives a new question. The pack and the player are read
/// when you ask for an answer, and names are checked then.
/// </summary>
public sealed class OddsQuery
{
    private readonly Pack pack;
    private readonly string table;
    private readonly Setting[] settings;

    internal OddsQuery(Pack pack, string table) : this(pack, table, Array.Empty<Setting>())
    {
    }

    private OddsQuery(Pack pack, string table, Setting[] settings)
    {
        this.pack = pack;
        this.table = table;
        this.settings = settings;
    }

    /// <summary>Changes a native query, and returns its error.</summary>
    private delegate IntPtr Setting(Handle query);

    /// <summary>Sets an input, such as <c>luck</c>.</summary>
    public OddsQuery Input(string name, double value) =>
        With(query => Native.lootsmith_query_set_float(query, Utf8.Argument(name, nameof(name)), value));

    /// <inheritdoc cref="Input(string, double)"/>
    public OddsQuery Input(string name, long value) =>
        With(query => Native.lootsmith_query_set_int(query, Utf8.Argument(name, nameof(name)), value));

    /// <inheritdoc cref="Input(string, double)"/>
    public OddsQuery Input(string name, bool value) =>
        With(query => Native.lootsmith_query_set_bool(query, Utf8.Argument(name, nameof(name)), value));

    /// <inheritdoc cref="Input(string, double)"/>
    public OddsQuery Input(string name, string value) =>
        With(query => Native.lootsmith_query_set_text(query, Utf8.Argument(name, nameof(name)), Utf8.Argument(value, name)));

    /// <summary>Starts with a status just granted. Repeat it to stack.</summary>
    public OddsQuery Status(string id) =>
        With(query => Native.lootsmith_query_add_status(query, Utf8.Argument(id, nameof(id))));

    /// <summary>Starts from this player. The time is then the system's, unless you set it.</summary>
    public OddsQuery Player(Player player) => With(query =>
    {
        lock (Required(player, nameof(player)).Handle)
        {
            return Native.lootsmith_query_set_player(query, player.Handle);
        }
    });

    /// <summary>Sets the time, for timed patches and the player's statuses.</summary>
    public OddsQuery At(DateTimeOffset time) =>
        With(query => Native.lootsmith_query_set_time(query, UnixMicroseconds(time)));

    /// <summary>Asks about this many events in a row, one second apart.</summary>
    public OddsQuery Within(ulong events) => With(query => Native.lootsmith_query_set_within(query, events));

    /// <summary>Asks about an average event of a very long game, with the effects of pity and statuses.</summary>
    public OddsQuery LongRun() => With(Native.lootsmith_query_set_long_run);

    /// <summary>Every item's chance and mean.</summary>
    public Odds Compute()
    {
        using Handle query = Build();
        Check(Native.lootsmith_query_odds(query, out IntPtr odds));
        return Take(odds, (NativeOdds native) => new Odds(native));
    }

    /// <summary>The odds of an item, or of a pattern such as <c>#weapon[damage>=14]</c>.</summary>
    public Rate Rate(string pattern)
    {
        using Handle query = Build();
        Check(Native.lootsmith_query_rate(query, Utf8.Argument(pattern, nameof(pattern)), out IntPtr rate));
        return Take(rate, (NativeRate native) => new Rate(native));
    }

    /// <summary>The fewest events that give an item or a pattern with at least this chance.</summary>
    public Tries Tries(string pattern, double chance)
    {
        using Handle query = Build();
        Check(Native.lootsmith_query_tries(query, Utf8.Argument(pattern, nameof(pattern)), chance, out IntPtr tries));
        return Take(tries, (NativeTries native) => new Tries(native));
    }

    private OddsQuery With(Setting setting) => new(pack, table, settings.Append(setting).ToArray());

    private Handle Build()
    {
        Check(Native.lootsmith_query_new(pack.Handle, Utf8.Argument(table, nameof(table)), out IntPtr pointer));
        var query = new Handle(pointer);
        foreach (Setting setting in settings)
        {
            Check(setting(query));
        }
        return query;
    }
}
