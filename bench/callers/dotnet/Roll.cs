// Times rolls. Its arguments are a pack, a number of events, and the path of `lootsmith` to use the pipe.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.Linq;
using System.Text.Json;
using Lootsmith;

int events = int.Parse(args[1], CultureInfo.InvariantCulture);
Func<Dictionary<string, ulong>> roll = args.Length > 2 ? ThroughPipe() : InProcess();
// The first run lets the compiler warm up.
roll();
var clock = Stopwatch.StartNew();
var answer = roll();
Console.WriteLine(JsonSerializer.Serialize(new { seconds = clock.Elapsed.TotalSeconds, answer }));

Func<Dictionary<string, ulong>> InProcess()
{
    Roller roller = Pack.Load(args[0]).Roller(7);
    return () =>
    {
        using var player = new Player("alice");
        for (int index = 0; index < events; index++)
        {
            roller.Roll("grass", player);
        }
        return player.Inventory().ToDictionary(stack => stack.Item, stack => stack.Count);
    };
}

Func<Dictionary<string, ulong>> ThroughPipe()
{
    Process play = Process.Start(new ProcessStartInfo(args[2], ["play", "--format=json", "--seed=7", "--pack", args[0]])
    {
        RedirectStandardInput = true,
        RedirectStandardOutput = true,
    })!;
    return () =>
    {
        var tally = new Dictionary<string, ulong>();
        for (int index = 0; index < events; index++)
        {
            play.StandardInput.WriteLine("trigger grass");
            using var reply = JsonDocument.Parse(play.StandardOutput.ReadLine()!);
            foreach (var drop in reply.RootElement.GetProperty("events")[0].GetProperty("drops").EnumerateArray())
            {
                string item = drop.GetProperty("item").GetString()!;
                tally[item] = tally.GetValueOrDefault(item) + drop.GetProperty("count").GetUInt64();
            }
        }
        return tally;
    };
}
