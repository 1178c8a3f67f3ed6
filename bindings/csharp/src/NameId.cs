using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Bosskit
{
    /// <summary>
    /// A name from a .boss file, whatever its letter case. Any string converts to one, and only a string's first
    /// conversion allocates. <see cref="BossWorld.Spell"/> goes the other way.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct NameId : IEquatable<NameId>
    {
        /// <summary>The same number as bk_name_of gives, or zero for no name.</summary>
        public readonly uint Id;

        internal NameId(uint id) { Id = id; }

        /// <summary>True where there is no name, such as the move of an agent that is doing none.</summary>
        public bool IsNone => Id == 0;

        public static implicit operator NameId(string text) => new NameId(Cache.IdOf(text));
        public static bool operator ==(NameId left, NameId right) => left.Id == right.Id;
        public static bool operator !=(NameId left, NameId right) => left.Id != right.Id;
        public bool Equals(NameId other) => Id == other.Id;
#pragma warning disable CS8765 // Mono's compiler cannot read the `object?` that .NET asks for.
        public override bool Equals(object obj) => obj is NameId && Equals((NameId)obj);
#pragma warning restore CS8765
        public override int GetHashCode() => unchecked((int)Id);

        /// <summary>The string that this name was made from, for messages, or else its number.</summary>
        public override string ToString() => Cache.TextOf(Id);

        private static class Cache
        {
            private static readonly ConcurrentDictionary<string, uint> Ids = new ConcurrentDictionary<string, uint>();
            private static readonly Func<string, uint> LookUp = text => Native.bk_name_of(Utf8.Terminated(text));

            public static uint IdOf(string text) => string.IsNullOrEmpty(text) ? 0 : Ids.GetOrAdd(text, LookUp);

            public static string TextOf(uint id)
            {
                foreach (var entry in Ids)
                {
                    if (entry.Value == id) return entry.Key;
                }
                return "#" + id;
            }
        }
    }
}
