using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading.Tasks;

namespace Lootsmith.Tests;

/// <summary>What only C# can do wrong, and what only a disk or threads can show.</summary>
internal static class Boundary
{
    public static void Run(string folder)
    {
        BadArgumentsAreErrors();
        NumbersKeepTheirDigits();
        DisposedObjectsThrowAndOthersGoOn();
        ThreadsTakeTurnsWithOneRollerAndPlayer();
        AFolderIsReloadedAndKeepsItsLastGoodVersion(Path.Combine(folder, "宝箱"));
    }

    private static string Data(string count) =>
        """{"items": [{"id": "gem"}], "loot_tables": {"t": {"item": "gem", "count": COUNT}}}""".Replace("COUNT", count);

    private static Pack OneGem() => Pack.FromFiles(new Dictionary<string, string> { ["data/loot.json"] = Data("1") });

    private static void BadArgumentsAreErrors()
    {
        using Pack pack = OneGem();
        using Roller roller = pack.Roller(1);
        using var player = new Player("alice");
        Expect.Refused(() => roller.Roll(null!, player), "table is null");
        Expect.Refused(() => roller.Roll("t", null!), "player is null");
        Expect.Refused(() => roller.Roll("t\0x", player), "table has the character U+0000");
        Expect.Refused(() => roller.Roll("\ud800", player), "table is not valid Unicode: it has half of a surrogate pair");
        Expect.Refused(() => Pack.Load(), "no pack was named");
        Expect.Refused(() => Pack.FromFiles(new Dictionary<string, byte[]> { ["a"] = null! }), "the content of a is null");
        Expect.Refused(pack.Reload, "a pack from memory needs its files to be reloaded");
        Expect.Equal(pack.Poll(), null);
        Expect.Equal(player.Owned("gem"), 0UL);
    }

    private static void NumbersKeepTheirDigits()
    {
        string data = """
            {"items": [{"id": "gem"}], "inputs": {"low": {"type": "float", "max": 0.1}, "big": {"type": "int"}},
             "loot_tables": {"t": {"item": "gem", "count": "big % 1000", "chance": "low"}}}
            """;
        using Pack pack = Pack.FromFiles(new Dictionary<string, string> { ["loot.json"] = data });
        Rate rate = pack.Odds("t").Input("low", 0.1f).Input("big", 9007199254740993UL).Rate("gem");
        Expect.Equal((rate.Chance, Math.Round(rate.Mean, 9)), (0.1, 99.3));
        Expect.Refused(() => pack.Odds("t").Input("big", 1UL << 63), "9223372036854775808 is too large for an input");
    }

    private static void DisposedObjectsThrowAndOthersGoOn()
    {
        Pack pack = OneGem();
        Roller roller = pack.Roller(1);
        var player = new Player("alice");
        pack.Dispose();
        pack.Dispose();
        LootEvent rolled = roller.Roll("t", player);
        roller.Dispose();
        Expect.Equal(rolled.Drops.Single().Item, "gem");
        Expect.Throws<ObjectDisposedException>(() => pack.Tables());
        Expect.Throws<ObjectDisposedException>(() => roller.Roll("t", player));
        Expect.Equal(player.Owned("gem"), 1UL);
    }

    private static void ThreadsTakeTurnsWithOneRollerAndPlayer()
    {
        using Pack pack = OneGem();
        Roller[] rollers = [pack.Roller(1), pack.Roller(2)];
        using var player = new Player("alice");
        Parallel.For(0, 100_000, index => Expect.Equal(rollers[index % 2].Roll("t", player).Drops[0].Item, "gem"));
        Expect.Equal(player.Owned("gem"), 100_000UL);
    }

    private static void AFolderIsReloadedAndKeepsItsLastGoodVersion(string folder)
    {
        string file = Path.Combine(Directory.CreateDirectory(folder).FullName, "loot.json");
        File.WriteAllText(file, Data("1"));
        using Pack pack = Pack.Load(folder);
        using Roller roller = pack.Roller(1);
        using var player = new Player("alice");

        File.WriteAllText(file, Data("2"));
        pack.Reload();
        File.WriteAllText(file, Data("-3"));
        Diagnostic first = Expect.Throws<LootsmithException>(pack.Reload).Diagnostics[0];
        Expect.Equal((Path.GetFileName(first.Pack), first.File), ("宝箱", "loot.json"));
        Expect.Equal(roller.Roll("t", player).Drops[0].Count, 2UL);
    }
}
