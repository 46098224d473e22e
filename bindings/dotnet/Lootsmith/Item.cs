using System.Collections.Generic;
using Lootsmith.Interop;

namespace Lootsmith;

/// <summary>An item's definition.</summary>
public sealed class Item
{
    internal Item(NativeItem native)
    {
        Id = Utf8.Read(native.Id);
        Name = Utf8.Read(native.Name);
        Type = Utf8.ReadOptional(native.Type);
        Rarity = Utf8.ReadOptional(native.Rarity);
        Tags = native.Tags.ReadTexts();
        Value = native.HasValue != 0 ? native.Value : null;
        MaxStack = native.MaxStack != 0 ? native.MaxStack : null;
        Extra = Utf8.ReadOptional(native.Extra);
    }

    public string Id { get; }

    /// <summary>Its name, or else its id.</summary>
    public string Name { get; }

    public string? Type { get; }

    public string? Rarity { get; }

    public IReadOnlyList<string> Tags { get; }

    public double? Value { get; }

    public ulong? MaxStack { get; }

    /// <summary>Its <c>extra</c> as JSON text.</summary>
    public string? Extra { get; }
}
