// A tiny game. Save a file of the pack while it runs, and the drops change.
//
//     dotnet run -- PACK TABLE

using System;
using System.Threading;
using Lootsmith;

const int FrameMilliseconds = 250;

if (args.Length != 2)
{
    Console.Error.WriteLine("usage: dotnet run -- PACK TABLE");
    return 2;
}

using Pack pack = Pack.Load(args[0]);
using Roller roller = pack.Roller(7);
using var player = new Player("alice");

while (true)
{
    ReloadResult? reload = pack.Poll();
    if (reload?.Error is not null)
    {
        Console.WriteLine($"keeping the last good version: {reload.Error.Message}");
    }
    else if (reload is not null)
    {
        Console.WriteLine($"now on version {pack.Version}");
    }

    try
    {
        foreach (ItemStack drop in roller.Roll(args[1], player).Drops)
        {
            Console.WriteLine($"{drop.Count} x {drop.Item}");
        }
    }
    catch (LootsmithException error)
    {
        // A failed event drops nothing, so the game can go on until the next save.
        Console.WriteLine(error.Message);
    }
    Thread.Sleep(FrameMilliseconds);
}
