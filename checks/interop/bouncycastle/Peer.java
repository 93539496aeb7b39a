import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyFactory;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Security;
import java.security.Signature;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.List;
import org.bouncycastle.pqc.jcajce.provider.BouncyCastlePQCProvider;
import org.bouncycastle.pqc.jcajce.spec.AIMerParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.FaestParameterSpec;
import org.bouncycastle.pqc.jcajce.spec.MQOMParameterSpec;

/** Bouncy Castle's half of the exchange. Usage: Peer DIRECTORY, which holds a directory for each set. */
public record Peer(String algorithm, AlgorithmParameterSpec parameters, Path directory) {
    public static void main(String[] arguments) throws Exception {
        Security.addProvider(new BouncyCastlePQCProvider());
        List<Path> directories = Files.list(Path.of(arguments[0])).toList();
        directories.parallelStream().forEach(directory -> {
            try {
                of(directory).exchange();
            } catch (Exception failure) {
                throw new AssertionError(directory.toString(), failure);
            }
        });
    }

    static Peer of(Path directory) {
        String set = directory.getFileName().toString();
        if (set.startsWith("faest")) {
            return new Peer("Faest", FaestParameterSpec.fromName(set), directory);
        }
        if (set.startsWith("mqom")) {
            return new Peer("MQOM", MQOMParameterSpec.fromName(set.replace('_', '-')), directory);
        }
        return new Peer("AIMer", AIMerParameterSpec.fromName(set), directory);
    }

    void exchange() throws Exception {
        byte[] message = read("message");
        KeyFactory factory = KeyFactory.getInstance(algorithm, "BCPQC");
        PublicKey ourPublic = factory.generatePublic(new X509EncodedKeySpec(read("ours.spki")));
        PrivateKey ourSecret = factory.generatePrivate(new PKCS8EncodedKeySpec(read("ours.pkcs8")));
        if (!verify(ourPublic, message, read("ours.sig")) || verify(ourPublic, "another message".getBytes(), read("ours.sig"))) {
            throw new Exception("the signature must verify for its message alone");
        }
        Files.write(directory.resolve("theirs-with-our-key.sig"), sign(ourSecret, message));

        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm, "BCPQC");
        generator.initialize(parameters);
        var theirs = generator.generateKeyPair();
        Files.write(directory.resolve("theirs.pkcs8"), theirs.getPrivate().getEncoded());
        Files.write(directory.resolve("theirs.spki"), theirs.getPublic().getEncoded());
        Files.write(directory.resolve("theirs.sig"), sign(theirs.getPrivate(), message));
    }

    byte[] read(String name) throws Exception {
        return Files.readAllBytes(directory.resolve(name));
    }

    byte[] sign(PrivateKey key, byte[] message) throws Exception {
        Signature signer = Signature.getInstance(algorithm, "BCPQC");
        signer.initSign(key);
        signer.update(message);
        return signer.sign();
    }

    boolean verify(PublicKey key, byte[] message, byte[] signature) throws Exception {
        Signature verifier = Signature.getInstance(algorithm, "BCPQC");
        verifier.initVerify(key);
        verifier.update(message);
        return verifier.verify(signature);
    }
}
